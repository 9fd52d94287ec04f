"""The web interface: state, links, pages and the component that shows them."""
