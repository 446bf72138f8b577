"""Storage in Redis: documents, queues, transactions, backups and the embedded server."""
