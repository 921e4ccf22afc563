-- Counts the right replies of each of wrk's threads, and prints the result for Wrk.java.
local threads = {}
good = 0

function setup(thread)
  threads[#threads + 1] = thread
  thread:set("thread_number", #threads)
end

function done(summary, latency)
  local total = 0
  for _, thread in ipairs(threads) do
    total = total + thread:get("good")
    if thread:get("first_wrong") then print("A wrong reply: " .. thread:get("first_wrong")) end
  end
  local errors = summary.errors
  print(string.format(
    'result {"requests": %d, "good": %d, "errors": %d, "microseconds": %d, "p99Microseconds": %d}',
    summary.requests, total, errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    summary.duration, latency:percentile(99)))
end

return function(is_right)
  function response(status, _, body)
    if status == 200 and is_right(body) then
      good = good + 1
    elseif not first_wrong then
      first_wrong = string.format("status %d, %d bytes: %s", status, #body, body:sub(1, 1000))
    end
  end
end
