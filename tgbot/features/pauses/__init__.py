"""An admin pauses a group's clocks, as when the internet is shut down."""
