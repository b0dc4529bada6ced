"""Tables of items: CSV files and the sheets of workbooks become rows of cells, and the rows become items."""
