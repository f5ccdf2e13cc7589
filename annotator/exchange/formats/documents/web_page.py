from annotator.exchange.formats.parsed_file import ParsedFile


def is_page(text: str, parsed: ParsedFile) -> bool:
    return parsed.suffix == ".html"


def text(page: str, parsed: ParsedFile) -> str:
    raise NotImplementedError
