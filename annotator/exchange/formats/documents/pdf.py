from annotator.exchange.formats.parsed_file import ParsedFile


def text(data: bytes, parsed: ParsedFile) -> str:
    raise NotImplementedError
