"""The names of folders, files and keys that mean something to kbcheck. Each concept is defined here, once.

Names of folders and pages are folded, and a page's has no ending. `folder_names` says how a folder's name is compared.
"""

WIKI = "wiki"
SOURCES = "sources"
"""Captured or converted text, wherever the folder lies."""
SUMMARIES = "summaries"
SOURCES_OR_SUMMARIES = "sources or summaries"
ARCHIVE = "archive"
CONCEPTS = "concepts"
TEMPLATES = "templates"
LOGS = "logs"
REPORTS = "reports"
"""Records, as far as their pages are dated."""
PLANS = "plans"
"""A dated page there may name pages that were never written."""
HUBS = "hubs"
SAMPLES = "samples"
"""A program's test data or dependencies, if there is a program."""

FOLDERS = {
    WIKI: "wiki вики 维基 위키",
    SOURCES: """
        raw raws clippings clipping webclips web-clips web-clippings webclippings readwise omnivore scraped
        raw-sources raw-source raw-data raw-docs raw-notes raw-files raw-materials raw-articles raw-papers raw-md
        raw-text raw-content sources-raw source-raw originals source-docs source-documents source-material
        source-materials rohdaten rohmaterial brutos bruto fontes-brutas сырье исходники
        原始资料 原始資料 原始素材 原始文档 原文 剪藏 원본 원문 クリッピング
    """,
    SUMMARIES: "summaries summary source-summaries source-notes resumos resúmenes zusammenfassungen 摘要 요약",
    SOURCES_OR_SUMMARIES: "sources fontes fuentes quellen fonti bronnen źródła источники джерела 来源 來源 소스 출처",
    ARCHIVE: "archive archives archived archiv архив 归档",
    CONCEPTS: """
        concepts entities conceitos conceptos entidades konzepte entitäten concetti entités концепции
        сущности 概念 实体 實體 개념
    """,
    TEMPLATES: """
        template templates templater page-templates note-templates obsidian-templates vorlage vorlagen plantillas
        modèles szablony sjablonen шаблоны шаблони 模板 模版 範本 テンプレート 템플릿
    """,
    LOGS: "log logs lint lint-report lint-reports ingest-logs ingest-reports changelog changelogs 日志",
    REPORTS: "report reports audit audits health maintenance sessions berichte relatorios отчеты 报告",
    PLANS: "plans specs",
    HUBS: "dashboard dashboards indexes indices tags",
    SAMPLES: "test tests fixture fixtures testdata test-data test-fixtures e2e vendor third-party site-packages",
}

ATTACHMENT_FOLDERS = ("assets", "attachments", "images", "media")
SOURCE_FOLDERS = ("raw", "_raw", "clippings")
"""The commonest names. `Topic.source_folders` has those that a topic uses."""
HIDDEN_WIKI = ".wiki/"
HIDDEN_SOURCES = ".raw/"
"""These two are read, though their names start with a dot."""


def spellings(*stems: str) -> tuple[str, ...]:
    """The file names that people give such pages: `index.md`, `Index.md` and `INDEX.md`."""
    return tuple(dict.fromkeys(f"{one}.md" for stem in stems for one in (stem, stem.title(), stem.upper())))


INDEXES = ("index", "_index")
TOP_INDEXES = (*INDEXES, *"indice índice sommaire inhalt 索引 目录 목차 индекс оглавление".split())  # noqa: SIM905
"""An index at the top of a wiki may have its name in the wiki's language."""
FOLDER_PAGES = ("index", "_index", "readme")
"""The pages that stand for their folder."""
FOLDER_PAGE_FILES = ("index.md", "_index.md", "README.md")
"""The same, as they are usually spelled."""
LOG_PAGES = ("log", "_log", "日志", "로그", "журнал", "registro", "protokoll")
AGENT_PAGES = ("CLAUDE", "AGENTS", "AGENT", "GEMINI", "QWEN", "CODEX", "SKILL")
"""What agents read their instructions from. These are in capitals: `Agents.md` is an article."""
RULE_PAGES = ("schema", "conventions", "contributing")
"""With one of these words in its name or its folder's, a page states the wiki's rules."""

PEOPLE = frozenset(("person", "persons", "people", "author", "authors", "人物", "作者"))
"""As a folder, type or tag, one of these says that a page is about a person."""

UNREAD_ENDINGS = (".pdf", ".txt", ".docx", ".epub", ".pptx", ".html", ".htm", ".mhtml")
"""Of sources that kbcheck knows by their names alone."""
SOURCE_ENDINGS = (".md", *UNREAD_ENDINGS)
"""Of the files that a wiki is written from, and so should cite."""
CITED_ENDINGS = (*SOURCE_ENDINGS, ".xlsx", ".csv", ".json", ".xml", ".png", ".jpg")
"""A citation with one of these names a file. A source's data and figures may be cited, and need not be."""
CITED_ENDING = rf"\.(?:{'|'.join(ending[1:] for ending in CITED_ENDINGS)})"
"""Any of those, as part of a regular expression."""

IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")
MEDIA_ENDINGS = (*IMAGE_ENDINGS, ".mp3", ".mp4", ".mov", ".wav", ".webm")
ATTACHMENT_ENDINGS = (*MEDIA_ENDINGS, ".pdf", ".csv", ".zip")
DATA_ENDINGS = (".jsonl", ".json", ".yaml", ".yml", ".toml", ".txt", ".canvas", ".base", ".edn", ".gitignore")
"""Of the files besides pages that a check may read: settings, logs, canvases and bases."""

CITING_KEYS = ("source_file", "source_files", "source_path", "source_paths", "raw_path", "raw_paths")
"""Where a page names its sources, besides `sources`."""
ORIGIN_KEYS = ("url", "source", "source_url", "source-url", "sourceUrl", "original_url", "link", "origin")
"""Where a captured page gives the address that it came from."""
