"""What runs inside a sandbox. It needs only the standard library of Python 3.10.

Its imports are relative, because there it is a package of its own.
"""
