"""What pages may ask and send: tokens, views, uploads and limits."""
