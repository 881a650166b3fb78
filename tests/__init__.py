"""Tests of the product as its users see it. A package, so that no name clashes with other tests."""
