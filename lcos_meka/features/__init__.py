"""Free text, dates, lists and large categories as numeric columns, fitted on training rows."""
