def press(page, name):
    """A control of the top bar or the toolbar, from the menu if it is not on show."""
    button = page.get_by_role("button", name=name)
    if not button.is_visible():
        page.locator("#open-menu").click()
    button.click()
