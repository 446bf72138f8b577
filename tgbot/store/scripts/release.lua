-- Give up leases that are still ours. Arguments: prefix, process, then the leases.
for at = 3, #ARGV do
  local key = ARGV[1] .. 'lease:' .. ARGV[at]
  if read('GET', key) == ARGV[2] then
    read('DEL', key)
  end
end
