"""The referee starts interpreters, times them and gives the verdict. It runs none of the users' code."""
