"""Break the Code («بریک د کد») for Telegram."""
