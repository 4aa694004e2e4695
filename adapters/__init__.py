"""One module per framework, and the model builders that routes share."""
