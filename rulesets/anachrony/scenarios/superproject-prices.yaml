# What each Superproject costs and scores
format: 1
scenarios:
  - name: Welfare Society is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Welfare Society]
      me.breakthroughs: [Society circle]
      me.resources: 2 titanium + 2 gold + 4 water
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Welfare Society, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Archive of the Eras is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Archive of the Eras]
      me.breakthroughs: [Time Travel circle]
      me.resources: 2 titanium + 2 gold + 1 neutronium
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Archive of the Eras, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 5}}

  - name: Continuum Stabilizer is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Continuum Stabilizer]
      me.breakthroughs: [Time Travel square]
      me.resources: 2 titanium + 2 gold
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Continuum Stabilizer, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Grand Reservoir is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Grand Reservoir]
      me.breakthroughs: [Society square]
      me.resources: 2 titanium + 2 uranium + 2 water + 1 engineer
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Grand Reservoir, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Anti-Gravity Field is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Anti-Gravity Field]
      me.breakthroughs: [Technology triangle]
      me.resources: 4 titanium + 1 engineer
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Anti-Gravity Field, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Uranium Cores is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Uranium Cores]
      me.breakthroughs: [Warfare triangle]
      me.resources: 1 titanium + 3 uranium + 1 scientist
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Uranium Cores, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 5}}

  - name: Particle Collider is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Particle Collider]
      me.breakthroughs: [Technology square]
      me.resources: 2 titanium + 1 uranium + 1 gold + 2 water
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Particle Collider, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 7}}

  - name: Temporal Tourism is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Temporal Tourism]
      me.breakthroughs: [Time Travel triangle]
      me.resources: 3 titanium + 1 neutronium + 3 water
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Temporal Tourism, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Outback Conditioner is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Outback Conditioner]
      me.breakthroughs: [Genetics square]
      me.resources: 2 titanium + 2 uranium + 2 gold
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Outback Conditioner, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 4}}

  - name: Synthetic Endorphins is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Synthetic Endorphins]
      me.breakthroughs: [Genetics triangle]
      me.resources: 3 titanium + 3 water + 1 scientist
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Synthetic Endorphins, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 5}}

  - name: Exocrawler is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Exocrawler]
      me.breakthroughs: [Warfare circle]
      me.resources: 3 titanium + 2 uranium
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Exocrawler, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Dark Matter Converter is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Dark Matter Converter]
      me.breakthroughs: [Genetics circle]
      me.resources: 2 titanium + 2 gold + 2 water
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Dark Matter Converter, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Tectonic Drill is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Tectonic Drill]
      me.breakthroughs: [Warfare square]
      me.resources: 3 titanium + 1 gold + 1 engineer
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Tectonic Drill, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Rescue Pods is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Rescue Pods]
      me.breakthroughs: [Society triangle]
      me.resources: 2 titanium + 3 water + 1 energy
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Rescue Pods, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 5}}

  - name: Neutronium Research Center is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Neutronium Research Center]
      me.breakthroughs: [Technology circle]
      me.resources: 3 titanium + 2 neutronium + 1 scientist
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Neutronium Research Center, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 8}}

  - name: The Ultimate Plan is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [The Ultimate Plan]
      me.breakthroughs: [Warfare triangle, Warfare triangle]
      me.resources: 2 titanium + 1 uranium + 1 gold + 1 scientist
    do: construct_with(scientist)
    script:
      - moves: [build_superproject The Ultimate Plan, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: Quantum Chameleon is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Quantum Chameleon]
      me.breakthroughs: [Warfare square, Warfare square]
      me.resources: 1 titanium + 1 uranium + 1 gold + 1 neutronium
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Quantum Chameleon, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 5}}

  - name: Cloning Vat is built for its price
    covers: [AN-58]
    given:
      era_1.superproject: [Cloning Vat]
      me.breakthroughs: [Warfare circle, Warfare circle]
      me.resources: 2 titanium + 2 uranium + 4 water
    do: construct_with(scientist)
    script:
      - moves: [build_superproject Cloning Vat, Lab spot 1]
      - expect:
          me.resources: nothing
          me.breakthroughs: []
      - scores: {1: {superprojects: 6}}

  - name: A Superproject that asks for two of a shape takes no substitute
    covers: [AN-58]
    given:
      era_1.superproject: [Cloning Vat]
      primary_stack[life_support]: [Life Support 303]
      me.breakthroughs: [Warfare circle, Warfare square, Warfare triangle]
      me.resources: 2 titanium + 2 uranium + 4 water
    do: construct_with(scientist)
    script:
      - refused: [build_superproject Cloning Vat]
