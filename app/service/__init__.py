"""Every use case, once, with no Qt and no click. The window and the commands only ask and show."""
