"""The `llm` model: a language model behind any server that speaks the OpenAI chat API.

A `question.Question` goes to a `labeller.Labeller`, which gives `outcomes.Labels` or a `Failure`.
`model.LanguageModel` offers that as a `Model`. Only `chat` imports the client.
"""
