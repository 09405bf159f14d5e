"""This package decides what pages may ask and send: tokens, views, uploads and limits."""
