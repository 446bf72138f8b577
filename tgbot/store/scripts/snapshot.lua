-- Read every key of one bot at a single moment. Redis serves nobody else meanwhile.
-- Arguments: prefix, then the prefixes of keys to leave out.
-- Returns each key with its type, its milliseconds to live and its contents.
local readers = {
  string = function(key) return redis.call('GET', key) end,
  hash = function(key) return redis.call('HGETALL', key) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  stream = function(key) return redis.call('XRANGE', key, '-', '+') end,
}

local function is_wanted(key)
  for at = 2, #ARGV do
    if string.sub(key, #prefix + 1, #prefix + #ARGV[at]) == ARGV[at] then return false end
  end
  return true
end

local rows = {}
for _, key in ipairs(redis.call('KEYS', prefix .. '*')) do
  if is_wanted(key) then
    local kind = type_of(key)
    rows[#rows + 1] = {key, kind, redis.call('PTTL', key), readers[kind](key)}
  end
end
return rows
