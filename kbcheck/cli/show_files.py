"""`kbcheck --show-files`."""

import sys
from contextlib import closing
from pathlib import Path

from kbcheck.engine.file_roles import file_roles
from kbcheck.engine.options import Options
from kbcheck.errors import KbcheckError
from kbcheck.report.file_roles import render
from kbcheck.report.presentation import Presentation
from kbcheck.topics.workspace import Workspace


def show_files(options: Options, presentation: Presentation) -> int:
    if options.change or options.fix or options.diff:
        raise KbcheckError(
            "--show-files describes the files on the disk, so it takes no change and fixes nothing"
        )
    with closing(Workspace(options.paths, options.config_file)) as workspace:
        text = render(file_roles(options, workspace), presentation.format)
    if presentation.output is None:
        sys.stdout.write(text)
        return 0
    try:
        Path(presentation.output).write_text(text, "utf-8", "backslashreplace", newline="\n")
    except OSError as error:
        raise KbcheckError(f"{presentation.output}: cannot be written: {error.strerror}") from None
    return 0
