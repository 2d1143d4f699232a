//! Frameworks and outside services, recognised by the names of dependencies.

use arm_core::RepoPath;

use super::Survey;

/// What a technology is used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Concern {
    Service,
    Interface,
    CommandLine,
    Persistence,
    Integration,
}

/// A well-known dependency, and the first manifest that declares it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Technology<'a> {
    pub(crate) name: &'static str,
    pub(crate) concern: Concern,
    pub(crate) manifest: &'a RepoPath,
}

/// Each entry is `Name=dependency`, the likeliest main framework first. A dependency matches a
/// whole `/`-separated part of a declared name.
#[rustfmt::skip]
const KNOWN: [(Concern, &str); 5] = [
    (Concern::Service, "Django=django,FastAPI=fastapi,Flask=flask,Rails=rails,Sinatra=sinatra,\
        Laravel=laravel,Phoenix=phoenix,Spring=springframework,ASP.NET Core=aspnetcore,\
        NestJS=@nestjs,Express=express,Fastify=fastify,Axum=axum,Actix Web=actix-web,\
        Gin=gin-gonic,Echo=echo,Twisted=twisted"),
    (Concern::Interface, "Next.js=next,Nuxt=nuxt,Angular=@angular,Svelte=svelte,Vue=vue,\
        React=react,Flutter=flutter,Electron=electron,Tauri=tauri"),
    (Concern::CommandLine, "Cobra=cobra,clap=clap,Click=click,Typer=typer,Commander=commander"),
    (Concern::Persistence, "PostgreSQL=pg,PostgreSQL=pgx,PostgreSQL=pq,PostgreSQL=psycopg,\
        PostgreSQL=psycopg2,PostgreSQL=postgresql,MySQL=mysql,MySQL=mysql2,SQLite=sqlite,\
        SQLite=sqlite3,SQLite=rusqlite,MongoDB=mongodb,MongoDB=mongoose,MongoDB=pymongo,\
        Redis=redis,Redis=go-redis,Redis=ioredis,SQLAlchemy=sqlalchemy,SQLModel=sqlmodel,\
        Prisma=@prisma,GORM=gorm,Diesel=diesel,SQLx=sqlx,Elasticsearch=elasticsearch"),
    (Concern::Integration, "AWS=boto3,AWS=@aws-sdk,AWS=aws,AWS=aws-config,\
        Google Cloud=@google-cloud,Azure=@azure,Stripe=stripe,Sentry=sentry-sdk,Sentry=@sentry,\
        OpenAI=openai,Anthropic=anthropic,Anthropic=@anthropic-ai,Twilio=twilio,Kafka=kafkajs,\
        Kafka=rdkafka,Celery=celery,Firebase=firebase,Supabase=@supabase,Prometheus=prometheus,\
        GitHub=@octokit,GitHub=githubv4"),
];

impl Concern {
    pub(crate) fn usage(self) -> &'static str {
        match self {
            Self::Service => "serving requests",
            Self::Interface => "the user interface",
            Self::CommandLine => "the command line",
            Self::Persistence => "storing data",
            Self::Integration => "an outside service",
        }
    }
}

impl Survey<'_> {
    /// The well-known technologies that the packages of runtime code depend on.
    pub(crate) fn technologies(&self) -> Vec<Technology<'_>> {
        let mut declared = rustc_hash::FxHashMap::default();
        for manifest in self.manifests.values() {
            for part in manifest.external_dependencies.iter().flat_map(|name| name.split('/')) {
                declared.entry(part.to_lowercase()).or_insert(&manifest.path);
            }
        }
        let known =
            KNOWN.iter().flat_map(|&(concern, all)| all.split(',').map(move |k| (concern, k)));
        let mut found: Vec<_> = known
            .filter_map(|(concern, entry)| {
                let (name, dependency) = entry.split_once('=')?;
                Some(Technology { name, concern, manifest: declared.get(dependency)? })
            })
            .collect();
        found.dedup_by_key(|technology| technology.name);
        found
    }

    /// The framework that most shapes the code.
    pub(crate) fn framework(&self) -> Option<&'static str> {
        let is_framework = |technology: &Technology<'_>| {
            matches!(technology.concern, Concern::Service | Concern::Interface)
        };
        self.technologies().into_iter().find(is_framework).map(|technology| technology.name)
    }
}
