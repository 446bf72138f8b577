"""Fields that the intake adds to a message, to sum up the parts that the inbox does not store."""

LACKS_BUTTON = "lacks_button"
"""The tapped message has no button with the tap's data."""
ASKS = "asks"
"""The tapped message has a "Never mind" button. Holds its owner's user id, or 0 for anyone."""
IS_EDIT = "is_edit"
COMMENT_THREAD = "comment_thread"
"""The id of the post or comment that an answer must reply to, to stay in the same thread."""
