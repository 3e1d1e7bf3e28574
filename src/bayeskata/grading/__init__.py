"""From a class's submissions to a gradebook. The sandbox imports this package: keep it empty."""
