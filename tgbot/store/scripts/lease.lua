-- Renew this process's leases, and take free ones up to its share.
-- Arguments: prefix, process, milliseconds a lease lasts, number of shards.
-- Returns its share of the shards, the leases it kept, and those it has just taken.
local me, lifetime, shards = ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])

local now = tonumber(redis.call('TIME')[1])
local processes = prefix .. 'processes'
read('ZADD', processes, now + lifetime / 1000, me)
read('ZREMRANGEBYSCORE', processes, '-inf', now)
-- If Redis's clock was set back, a dead process's entry would otherwise expire too late.
read('ZREMRANGEBYSCORE', processes, now + 2 * lifetime / 1000, '+inf')
read('PEXPIRE', processes, lifetime)
local share = math.ceil(shards / read('ZCARD', processes))

-- The lease after the last shard's is the leader's, and counts against no share.
local kept, free, taken, held = {}, {}, {}, 0
for lease = 0, shards do
  local owner = read('GET', prefix .. 'lease:' .. lease)
  if owner == me then
    read('PEXPIRE', prefix .. 'lease:' .. lease, lifetime)
    kept[#kept + 1] = lease
    if lease < shards then held = held + 1 end
  elseif not owner then
    free[#free + 1] = lease
  else
    read('PEXPIRE', prefix .. 'lease:' .. lease, lifetime, 'LT')
  end
end
for _, lease in ipairs(free) do
  if lease == shards or held < share then
    read('SET', prefix .. 'lease:' .. lease, me, 'PX', lifetime)
    taken[#taken + 1] = lease
    held = held + 1
  end
end
return {share, kept, taken}
