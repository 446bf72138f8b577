"""Fields that are added to a message before it is stored, in place of what is not stored."""

LACKS_BUTTON = "lacks_button"
"""The tapped message has no button with the tap's data."""
ASKS = "asks"
"""The tapped message is a question with a "never mind": whose it is, or 0 for anyone's."""
IS_EDIT = "is_edit"
COMMENT_THREAD = "comment_thread"
"""The id of the post or comment that an answer must reply to, to stay in the same thread."""
