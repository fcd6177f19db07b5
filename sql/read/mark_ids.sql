UPDATE {table} SET row_status = $status::row_status
WHERE row_status IN ('kept', 'return', 'cancelled', 'refund') AND list_contains($ids, {id})
