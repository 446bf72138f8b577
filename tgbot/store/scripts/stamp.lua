-- Mark the data with a format, unless it has a later one. Arguments: prefix, format.
local key = ARGV[1] .. 'format'
if (read_number('GET', key) or 0) < tonumber(ARGV[2]) then
  write('SET', key, ARGV[2])
end
