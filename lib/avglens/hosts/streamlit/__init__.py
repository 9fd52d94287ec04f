"""The Streamlit app: one component a page, and the routes that it calls."""
