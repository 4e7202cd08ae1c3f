Example[] examples
