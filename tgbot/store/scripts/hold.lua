#!lua flags=allow-oom
-- Take or renew a lease, even on a Redis that is full. A new holder begins a new journal.
-- Arguments: prefix; the lease; its holder; its seconds; '1' if it must be the holder's already.
-- Returns 1 if the holder has it.
local key, journal = ARGV[1] .. 'lease:' .. ARGV[2], ARGV[1] .. 'lease:journal'
local holder = redis.call('GET', key)
if holder ~= ARGV[3] and (holder or ARGV[5] == '1') then return 0 end
redis.call('SET', key, ARGV[3], 'EX', ARGV[4])
if holder then redis.call('EXPIRE', journal, 4 * ARGV[4]) else redis.call('UNLINK', journal) end
return 1
