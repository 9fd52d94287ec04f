"""The Streamlit app: one component for all pages, and the routes that it calls."""
