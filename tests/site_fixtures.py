"""The built site and a browser, shared by all the tests."""
