-- Run a backup's commands. Arguments: prefix, then each command as its length and its words.
local at = 2
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  local reply = redis.pcall(ARGV[at + 1], prefix .. ARGV[at + 2], unpack(ARGV, at + 3, at + length))
  -- The journal can repeat a stream entry that is already loaded, so ignore that XADD error.
  if type(reply) == 'table' and reply['err'] and not string.find(reply['err'], 'equal or smaller') then
    return reply
  end
  at = at + length + 1
end
return 0
