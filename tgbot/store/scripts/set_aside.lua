-- Set a damaged key aside, unless it has been repaired meanwhile.
-- Arguments: prefix; the key; its proper type, or '' if the type is not the problem; and, for a
-- string that could not be read, its value.
local key, found = prefix .. ARGV[2], type_of(prefix .. ARGV[2])
local is_damaged = found ~= 'none' and found ~= ARGV[3]
if ARGV[4] then
  is_damaged = found == 'string' and redis.call('GET', key) == ARGV[4]
end
if is_damaged then set_aside(key) end
return is_damaged and 1 or 0
