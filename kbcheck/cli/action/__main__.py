import sys

from kbcheck.cli.action.step import main
from kbcheck.cli.main import guarded, prepare_process

if __name__ == "__main__":
    prepare_process()
    sys.exit(guarded(main))
