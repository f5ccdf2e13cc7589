"""The default model. Importing this package alone loads no heavy library."""

DEFAULT_ENCODER = "FacebookAI/roberta-base"
MULTILINGUAL_ENCODER = "FacebookAI/xlm-roberta-base"
