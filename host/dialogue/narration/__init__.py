"""Events and questions become lines, said in step with the pages."""
