#!lua flags=allow-oom
-- Take or renew the lease of a backup or a restore, even on a Redis that is out of memory. A new
-- holder starts with an empty journal.
-- Arguments: prefix; the lease; its holder; its seconds; '1' to renew only, never to take.
-- Returns 1 if the holder now has the lease.
local key, journal = ARGV[1] .. 'lease:' .. ARGV[2], ARGV[1] .. 'lease:journal'
local holder = redis.call('GET', key)
if holder ~= ARGV[3] and (holder or ARGV[5] == '1') then return 0 end
redis.call('SET', key, ARGV[3], 'EX', ARGV[4])
if holder then redis.call('EXPIRE', journal, 4 * ARGV[4]) else redis.call('UNLINK', journal) end
return 1
