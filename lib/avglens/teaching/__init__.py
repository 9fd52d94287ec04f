"""The working in words, mistakes, exercises, lessons and examples."""
