-- Posts each line of a file in turn. Arguments: the file, and a key.
local requests, sent = {}, 0

function init(args)
  local headers = {["Content-Type"] = "application/json", Authorization = "Bearer " .. args[2], Host = wrk.headers.Host}
  for body in io.lines(args[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, headers, body)
  end
end

function request()
  sent = sent % #requests + 1
  return requests[sent]
end
