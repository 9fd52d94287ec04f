"""Why the averages agree or part, and how they answer a change in the data."""
