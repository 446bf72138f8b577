-- Read the next few keys for a backup. A large collection is returned without its contents.
-- Arguments: prefix; the cursor; how many keys to look at; the most members of a small collection.
-- Returns the next cursor, and each key with its type, its milliseconds to live and its contents.
local readers = {
  hash = {'HLEN', 'HGETALL'},
  set = {'SCARD', 'SMEMBERS'},
  zset = {'ZCARD', 'ZRANGE', 0, -1, 'WITHSCORES'},
  list = {'LLEN', 'LRANGE', 0, -1},
  stream = {'XLEN', 'XRANGE', '-', '+'},
}

local reply, rows = redis.call('SCAN', ARGV[2], 'MATCH', prefix .. '*', 'COUNT', ARGV[3]), {}
for _, key in ipairs(reply[2]) do
  local kind, value = type_of(key), false
  local reader = readers[kind]
  if kind == 'string' then
    value = redis.call('GET', key)
  elseif reader and redis.call(reader[1], key) <= tonumber(ARGV[4]) then
    value = redis.call(reader[2], key, unpack(reader, 3))
  end
  if value or reader then rows[#rows + 1] = {key, kind, redis.call('PTTL', key), value} end
end
return {reply[1], rows}
