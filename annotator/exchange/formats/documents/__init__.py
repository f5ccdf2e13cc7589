"""Documents that hold plain text: each module gives its lines, with their indents."""
