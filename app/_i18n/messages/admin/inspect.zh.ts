export default {
  inspect: {
    lead: '某个职位为什么没收录，或者为什么不对？粘贴它的网址即可查明。',
    go: '诊断',
    open: '打开页面',
    addSeed: '添加为种子',
    recrawl: '重新抓取这一页',
    trail: '爬虫的到达路径',
    record: '抓取记录',
    promise: '链接得分',
    fetched: '上次抓取',
    outcome: '结果',
    reason: '详情',
    due: '下次抓取',
    fetch: '立即获取并分析',
    sources: {
      reading: '正在分析页面…',
      stored: '以下是用当前关键词分析已存副本的结果。',
      live: '以下是页面当前内容的分析结果，未做保存。',
      none: '没有已存副本。可立即获取页面，查看能读出什么，结果不会保存。',
    },
    shares: '各关键词的得分',
    passes: '相关度 {relevance}，阈值 {threshold}：达标',
    fails: '相关度 {relevance}，阈值 {threshold}：不达标',
    noShares: '页面上没有出现任何关键词。',
    fields: '读出的字段',
    kinds: {
      posting: '职位页',
      list: '列表页',
      other: '非职位页',
    },
    noFields: '没有从这个页面读出职位。',
    others: '其他岗位：{titles}',
    links: '{count, number} 个链接的得分',
    linksHint: '得分在 0 到 1 之间，表示通向职位的可能性，高分的先抓。',
    link: '链接',
    verdicts: {
      indexed: {
        name: '已收录',
        advice: '求职者可以搜到。点开职位即可更正或下架。',
      },
      unconfirmed: {
        name: '仍在索引中，但页面目前不正常',
        advice: '求职者仍能搜到。等网站的其他页面证实职位已撤下，或连续三周没有正常响应，才会关闭。',
      },
      closed: {
        name: '职位已结束',
        advice:
          '搜索默认不显示已结束的职位。已过截止日期、页面消失或注明下线、发布过久且没有截止日期、被管理员标为结束，都会使职位结束。',
      },
      takenDown: {
        name: '职位已下架',
        advice: '管理员已将其下架，点开职位可重新上架。',
      },
      blocked: {
        name: '网址已被屏蔽',
        advice: '只要屏蔽名单中有这条规则，就不会抓取它：',
      },
      rejected: {
        name: '所在网站已被拒绝',
        advice: '管理员在“发现”中拒绝了这个网站，因此不会抓取。可在那里撤销，或为它添加种子。',
      },
      noSeed: {
        name: '没有通向该网站的种子',
        advice: '爬虫从未见过这个网址，该站点也没有种子。请把它（最好是它所在的列表页）添加为种子。',
      },
      seedPaused: {
        name: '其种子已暂停',
        advice: '请恢复该种子，然后重新抓取。',
      },
      notLinked: {
        name: '已抓页面都没有链接到它',
        advice:
          '该网站有种子，但爬虫还没见过这个网址。若是新发布的职位，请重新抓取；否则请把它所在的列表页添加为种子。',
      },
      waiting: {
        name: '正在排队',
        advice: '本次抓取会获取它。',
      },
      postponed: {
        name: '留待下次抓取',
        advice: '此前的抓取被停止、达到了上限，或该网址曾被屏蔽。重新抓取即可继续。',
      },
      passed: {
        name: '其链接被判断为不值得抓取',
        advice: '链接的文字和位置不像招聘信息，或同类链接一直没有收获。添加为种子后则一定会抓取。',
      },
      failed: {
        name: '抓取失败',
        advice: '上次抓取的结果：',
      },
      gone: {
        name: '页面已不存在',
        advice: '网站表示页面已不存在，或职位已下线。',
      },
      redirected: {
        name: '页面跳转到了别处',
        advice: '请诊断跳转后的网址：',
      },
      offTopic: {
        name: '相关度低于阈值',
        advice: '关键词得分不够。如果它确实是招聘信息，请添加它用到的关键词或提高其权重。',
      },
      list: {
        name: '这是列表页',
        advice: '列表页本身不产生职位，请诊断它链接到的某个职位。',
      },
      notPosting: {
        name: '未被识别为职位',
        advice: '它被识别为公示、资讯等其他内容。如果它确实是招聘信息，可在“职位”中粘贴文字添加。',
      },
    },
  },
};
