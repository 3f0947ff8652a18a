# List prices in dollars a million tokens, under the provider's type (or the name of its entry) and the model.
# Reasoning is priced as output. long_context prices the whole of a call whose input is longer than above_input_tokens.
# flex holds the rates for service_tier: flex.
snapshot_date: "2026-10-14"
currency: USD

providers:
  openai: # these models write the cache at no extra charge
    gpt-5.5:
      input: 5
      cached_input: 0.5
      cache_write: 5
      output: 30
      long_context:
        { above_input_tokens: 272000, input: 10, cached_input: 1, cache_write: 10, output: 45 }
      flex:
        input: 2.5
        cached_input: 0.25
        cache_write: 2.5
        output: 15
        long_context:
          { above_input_tokens: 272000, input: 5, cached_input: 0.5, cache_write: 5, output: 22.5 }
    gpt-5.4:
      input: 2.5
      cached_input: 0.25
      cache_write: 2.5
      output: 15
      long_context:
        { above_input_tokens: 272000, input: 5, cached_input: 0.5, cache_write: 5, output: 22.5 }
      flex:
        input: 1.25
        cached_input: 0.13
        cache_write: 1.25
        output: 7.5
        long_context:
          {
            above_input_tokens: 272000,
            input: 2.5,
            cached_input: 0.25,
            cache_write: 2.5,
            output: 11.25,
          }

  anthropic: # cache_write is for the five-minute cache
    claude-opus-4-7: { input: 5, cached_input: 0.5, cache_write: 6.25, output: 25 }
    claude-sonnet-4-6: { input: 3, cached_input: 0.3, cache_write: 3.75, output: 15 }

  gemini:
    gemini-3.1-pro-preview:
      input: 2
      cached_input: 0.2
      output: 12
      long_context: { above_input_tokens: 200000, input: 4, cached_input: 0.4, output: 18 }
      flex:
        input: 1
        cached_input: 0.2
        output: 6
        long_context: { above_input_tokens: 200000, input: 2, cached_input: 0.4, output: 9 }
    # Google has retired these two. Their prices stay for the configs and runs that name them.
    gemini-2.5-pro:
      input: 1.25
      cached_input: 0.125
      output: 10
      long_context: { above_input_tokens: 200000, input: 2.5, cached_input: 0.25, output: 15 }
    gemini-2.5-flash: { input: 0.3, cached_input: 0.03, output: 2.5 }
