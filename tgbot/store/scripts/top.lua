-- Read the best rows of a leaderboard. Arguments: prefix; its name; how many.
-- Returns a list of each user's id followed by their row.
local rows, ranks, found = prefix .. 'rows:' .. ARGV[2], prefix .. 'ranks:' .. ARGV[2], {}
for _, user in ipairs(read('ZRANGE', ranks, 0, ARGV[3] - 1)) do
  found[#found + 1] = user
  found[#found + 1] = read('HGET', rows, user) or ''
end
return found
