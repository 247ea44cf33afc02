"""How values and calls pass between the tests' interpreter and the candidate's."""
