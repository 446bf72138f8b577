-- Mark the data with a format, unless it has a later one. Arguments: prefix, format.
local key = ARGV[1] .. 'format'
if tonumber(redis.call('GET', key) or 0) < tonumber(ARGV[2]) then
  redis.call('SET', key, ARGV[2])
end
