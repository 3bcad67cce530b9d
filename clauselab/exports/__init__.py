"""Results as tables, spreadsheets and pages."""
