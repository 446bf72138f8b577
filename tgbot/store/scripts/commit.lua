-- Write one change whole, or not at all.
-- Arguments: prefix; the queue and id of the entry being handled (or two empty strings);
-- a count of guards; each guard's key and the value it was read with; then commands,
-- each as its length and its words.
local prefix, queue, entry, guards = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])

if queue ~= '' and #redis.call('XRANGE', prefix .. queue, entry, entry) == 0 then
  return 'repeated'
end

local at = 5
for _ = 1, guards do
  if (redis.call('GET', prefix .. ARGV[at]) or '') ~= ARGV[at + 1] then
    return 'conflict'
  end
  at = at + 2
end

while at <= #ARGV do
  local length = tonumber(ARGV[at])
  redis.call(ARGV[at + 1], prefix .. ARGV[at + 2], unpack(ARGV, at + 3, at + length))
  at = at + length + 1
end

if queue ~= '' then
  redis.call('XACK', prefix .. queue, 'bot', entry)
  redis.call('XDEL', prefix .. queue, entry)
end
return 'committed'
