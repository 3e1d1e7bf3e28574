"""What runs on Pyodide, where there is only the standard library, sympy and pytest."""
