-- Save an edit that a group refused, to retry later, or drop the one saved for a message.
-- Arguments: prefix; the key; the message's id; then, to save an edit: the edit, the key's lifetime
-- and the most edits to keep.
-- Returns the saved edits, each after its message's id.
local key, message, edit = prefix .. ARGV[2], ARGV[3], ARGV[4]
if edit then
  write('HSET', key, message, edit)
  write('EXPIRE', key, ARGV[5])
  local messages = read('HKEYS', key)
  if #messages > tonumber(ARGV[6]) then
    table.sort(messages, function(a, b) return (tonumber(a) or 0) < (tonumber(b) or 0) end)
    write('HDEL', key, messages[1])
  end
elseif read('HEXISTS', key, message) == 1 then
  write('HDEL', key, message)
end
return read('HGETALL', key)
