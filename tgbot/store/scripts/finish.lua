-- Take handled entries off their queues, and keep the drafts that they left.
-- Arguments: prefix; a draft's lifetime; a count of drafts; each draft's key and value, where an
-- empty value deletes it; then each entry's queue, id and tallies.
local prefix, lifetime, first_entry = ARGV[1], ARGV[2], 4 + 2 * tonumber(ARGV[3])

for at = 4, first_entry - 1, 2 do
  if ARGV[at + 1] == '' then
    redis.call('DEL', prefix .. ARGV[at])
  else
    redis.call('SET', prefix .. ARGV[at], ARGV[at + 1], 'EX', lifetime)
  end
end

-- Format 1 read entries through a consumer group, which may still list them.
for at = first_entry, #ARGV, 3 do
  redis.call('XACK', prefix .. ARGV[at], 'bot', ARGV[at + 1])
  if redis.call('XDEL', prefix .. ARGV[at], ARGV[at + 1]) == 1 then
    for tally in string.gmatch(ARGV[at + 2], '%S+') do
      if redis.call('DECR', prefix .. tally) <= 0 then redis.call('DEL', prefix .. tally) end
    end
  end
end
