-- Take handled entries off their queues. Arguments: prefix, then each entry's queue and id.
for at = 2, #ARGV, 2 do
  redis.call('XACK', ARGV[1] .. ARGV[at], 'bot', ARGV[at + 1])
  redis.call('XDEL', ARGV[1] .. ARGV[at], ARGV[at + 1])
end
