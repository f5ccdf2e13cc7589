"""The default model. Importing this package alone loads no heavy library."""

DEFAULT_ENCODER = "FacebookAI/roberta-base"
MULTILINGUAL_ENCODER = "FacebookAI/xlm-roberta-base"


def default_encoder(language: str) -> str:
    return DEFAULT_ENCODER if language == "en" else MULTILINGUAL_ENCODER
