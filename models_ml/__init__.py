"""Scenes in, predictions and scores out. Importing this package loads no heavy library.

The public modules, which docs/models.md describes:

- `scenes`: the plain values, from `Span` to `Corpus`; `corpus_json` reads and writes them.
- `groups`: `Group`, `Groups` and `is_plural`.
- `registry`: `create_model` and `load_model`; `model`: the `Model` that they give.
- `model_file`: a saved model as one zip file.
- `metrics`: `score` and its `Report`; `metrics.files` and `metrics.text` for files and tables.
- `benchmark`, `checking` and `acnn.reproduce`: experiments. `acnn.settings`, `acnn.vectors` and
  `ranker` hold the models' options, and `llm.server` the language model's.
- `errors`: `InputError`, which every fault in the input is raised as.

The other modules are the models' own parts, and may change with them.
"""
