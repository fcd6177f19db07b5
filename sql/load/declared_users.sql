SELECT code - $first AS place FROM users WHERE declared AND code >= $first AND code < $stop
